from .compare_trainers import compare as compare
from .comparison import Comparison as Comparison
from .growth import Growth as Growth
from .growth import grow as grow
from .importance_result import Importance as Importance
from .input_importance import importance as importance
from .reproduce_figure import reproduce as reproduce
from .reproduction import Reproduction as Reproduction
