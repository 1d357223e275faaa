"""Elementary functions, linear algebra, polynomials and interpolation."""
