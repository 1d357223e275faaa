"""Working with sequences, and with the networks that have delays."""
