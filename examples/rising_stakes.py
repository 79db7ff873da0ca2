from warlab import hookimpl, option, rule


@rule
class RisingStakes:
    """Each further step of a war has more cards face down than the last."""

    first: int = option(default=1, minimum=0, main=True, help="face down in the first step")
    more: int = option(default=2, minimum=0, help="added in each further step")

    @hookimpl
    def warlab_face_down(self, depth):
        return self.first + self.more * (depth - 1)
