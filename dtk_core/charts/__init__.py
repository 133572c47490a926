"""What every chart parser shares, whether or not it reads a vector."""
