"""Questions that take many training runs to answer."""
