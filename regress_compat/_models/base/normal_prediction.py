"""Predicting and simulating from a model whose errors are normal."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from regress_compat._calling.declaration import public
from regress_compat._calling.randomness import current_stream
from regress_compat._inputs.bands import as_band
from regress_compat._inputs.conversion import check_indexes
from regress_compat._inputs.weights import as_weights
from regress_compat._models.base.dataset import Dataset
from regress_compat._models.base.points import PointReader, Points
from regress_compat._models.base.results import Prediction
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.inference.distributions import intervals
from regress_compat._numerics.inference.estimates import Band, Estimates


class NormalPrediction:
    """`predict` and `random`. A new observation of weight w has the variance s²/w."""

    _data: Dataset
    _fitted_estimates: Estimates
    _reader: PointReader

    @overload
    def predict(
        self,
        Xnew: Any = None,
        *pairs: Any,
        Alpha: float = ...,
        Prediction: str = ...,
        Simultaneous: bool | str = ...,
        Weights: ArrayLike | Callable[[Floats], ArrayLike] | None = ...,
        nargout: Literal[1] = 1,
    ) -> Floats: ...
    @overload
    def predict(
        self,
        Xnew: Any = None,
        *pairs: Any,
        Alpha: float = ...,
        Prediction: str = ...,
        Simultaneous: bool | str = ...,
        Weights: ArrayLike | Callable[[Floats], ArrayLike] | None = ...,
        nargout: Literal[2],
    ) -> Prediction: ...
    @public(Prediction, data=["Xnew"])
    def predict(
        self,
        Xnew: Any = None,
        *pairs: Any,
        Alpha: float = 0.05,
        Prediction: str = "curve",
        Simultaneous: bool | str = False,
        Weights: ArrayLike | Callable[[Floats], ArrayLike] | None = None,
        nargout: int = 1,
    ) -> Any:
        """Predict the response at new points.

        ::

            ypred = mdl.predict(Xnew)
            ypred, yci = mdl.predict(Xnew, nargout=2)

        Parameters
        ----------
        Xnew : table or array_like, optional
            A table, which is matched by name; or a matrix with the columns of the fitted data,
            without the response. The default is the fitted data.
        Alpha : float, default 0.05
            The significance level of the bounds.
        Prediction : {"curve", "observation"}
            Whether the bounds are for the mean, or for a new observation.
        Simultaneous : bool, default False
            Whether the bounds hold at all points together, by Scheffé's method.
        Weights : array_like or callable, optional
            The weights of the new observations, or a function of the predictions that gives them.
        nargout : {1, 2}
            How many outputs to return.

        Returns
        -------
        ypred : ndarray
            The predictions: a column if the fitted y was one, and otherwise 1-D.
        yci : ndarray, shape (n, 2)
            Their lower and upper bounds.

        See Also
        --------
        feval, coefCI

        Examples
        --------
        >>> fitlm([1, 2, 3, 4], [2, 5, 5, 8]).predict([0, 5, 10]).round(6)
        array([ 0.5,  9.5, 18.5])
        """
        band = as_band(Alpha, Prediction, Simultaneous, ("Prediction", "Simultaneous"))
        check_indexes(Xnew=Xnew, Weights=Weights)
        points = None if Xnew is None else self._reader.read(Xnew)
        if nargout == 2:
            values, half_widths = self._predict_with_band(points, band, Weights)
            return [self._data.shaped(values), intervals(values, half_widths)]
        return [self._data.shaped(self._predict(points))]

    @public("ysim", data=["Xnew"])
    def random(
        self,
        Xnew: Any = None,
        *pairs: Any,
        Weights: ArrayLike | Callable[[Floats], ArrayLike] | None = None,
    ) -> Floats:
        """Simulate responses: the predictions, plus normal errors with the fitted variance.

        ::

            ysim = mdl.random(Xnew)

        The errors come from the stream of `matlab.randn`, which `matlab.rng` seeds.

        Parameters
        ----------
        Xnew, Weights
            As for `predict`.

        Returns
        -------
        ysim : ndarray
            A column if the fitted y was one, and otherwise 1-D.

        See Also
        --------
        predict

        Examples
        --------
        >>> fitlm([1, 2, 3, 4], [2, 5, 5, 8]).random([0, 5, 10]).shape
        (3,)
        """
        check_indexes(Xnew=Xnew, Weights=Weights)
        values = self._predict(None if Xnew is None else self._reader.read(Xnew))
        deviations = self._fitted_estimates.scale / np.sqrt(self._read_weights(Weights, values))
        return self._data.shaped(values + deviations * current_stream().normal(len(values)))

    def _predict_with_band(
        self, points: Points | None, band: Band, weights: Any = None
    ) -> tuple[Floats, Floats]:
        """Predictions, and the half-widths of their intervals."""
        values, gradients = self._predict_with_gradients(points)
        weights = self._read_weights(weights if band.observation else 1.0, values)
        unit_errors = self._fitted_estimates.unit_errors_at(gradients)
        return values, self._fitted_estimates.half_widths(unit_errors, band, weights)

    def _predict_with_bounds(self, points: Points | None, band: Band) -> tuple[Floats, Floats]:
        values, half_widths = self._predict_with_band(points, band)
        return values, intervals(values, half_widths)

    def _read_weights(self, weights: Any, predicted: Floats) -> Floats:
        if weights is None:
            weights = self._weights_of_new(predicted)
        elif callable(weights):
            weights = weights(predicted)
        return as_weights("Weights", weights, len(predicted) or 1, zero=False)

    def _weights_of_new(self, predicted: Floats) -> Floats | float:
        """The weights of new observations, if the user gives none."""
        return 1.0

    @abstractmethod
    def _predict(self, points: Points | None) -> Floats:
        """The predictions at some points, or at every row of the data."""

    @abstractmethod
    def _predict_with_gradients(self, points: Points | None) -> tuple[Floats, Floats]:
        """The same, and a row for each with its derivatives by the coefficients."""
