"""Results in; drawings, figures and the data of interactive components out."""
