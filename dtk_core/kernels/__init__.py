"""Head/modifier mark-up and the tree kernels that compare marked-up trees."""
