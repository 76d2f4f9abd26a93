"""The results that NnSweep.java must match."""

import function_trials
import layer_trials
import loss_trials
import optimiser_trials
from common import write

if __name__ == "__main__":
    write(
        "nn_sweep",
        layer_trials.results()
        | loss_trials.results()
        | function_trials.results()
        | optimiser_trials.results(),
    )
