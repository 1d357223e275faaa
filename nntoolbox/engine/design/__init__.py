"""Networks whose weights come from linear algebra, without training."""
