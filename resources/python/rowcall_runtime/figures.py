"""The matplotlib backend: plt.show() puts the open figures into the attempt's output."""

from matplotlib.backends.backend_agg import FigureCanvasAgg

from .display import show_open_figures

FigureCanvas = FigureCanvasAgg


def show(*_: object, **__: object) -> None:
    show_open_figures()
