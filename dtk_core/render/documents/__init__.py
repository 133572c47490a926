"""Whole documents to hand on."""
