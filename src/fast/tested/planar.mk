# NCHW pooling, the max gradient and reorders.
