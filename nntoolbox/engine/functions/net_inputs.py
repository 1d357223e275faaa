"""The net input functions, which combine a layer's weighted inputs and its bias."""

from nntoolbox.engine.primitives import Matrix, portable

SUM = 0
PRODUCT = 1

NET_INPUTS = {"netsum": SUM, "netprod": PRODUCT}


def neutral_term(kind: int) -> float:
    """The term that changes nothing. It stands for the bias of a layer that has none."""
    return 1.0 if kind == PRODUCT else 0.0


@portable
def combine(kind: int, term: Matrix, n: Matrix) -> None:
    """Take one more term into the net input n."""
    if kind == PRODUCT:
        n *= term
    else:
        n += term


@portable
def chain(kind: int, other_term: Matrix, delta: Matrix) -> None:
    """Turn a derivative by the net input into one by a term: call this for each other term.

    Dividing the product by the term itself would be shorter, but fails where the term is zero.
    """
    if kind == PRODUCT:
        delta *= other_term
