# ROI pooling, col2im and im2col.
