"""What the finished fits of a design share."""

from regress_compat._models.terms.design import Design
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.inference.estimates import Estimates


class DesignFit:
    """The design may be made about other origins, but the user sees coefficients about zero."""

    design: Design
    estimates: Estimates

    def shown_estimates(self) -> Estimates:
        return self.design.origins.about_zero(self.estimates)

    def fitted_hypothesis(self, H: Floats, c: Floats) -> tuple[Floats, Floats]:
        return self.design.origins.hypothesis_in_u(H, c)
