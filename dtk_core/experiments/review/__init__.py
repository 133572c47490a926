"""Going through a run's sentences, whether a decoder or a parser made its trees."""
