"""Tables as people save them, and CSV that is safe in a spreadsheet."""
