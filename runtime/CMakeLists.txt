# The runtime jar, and the headers that thunks include.
