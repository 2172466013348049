"""The peer: the usual Streamlit page, with a slider and a 200 x 200 contour of three classes."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from scipy.stats import multivariate_normal

means = np.array([[st.slider("mean", -4.0, 4.0, -2.0), -1], [2, -1], [0, 2]])
covs = np.array([[[1, 0.3], [0.3, 1]], [[2, 0], [0, 0.6]], [[0.7, -0.2], [-0.2, 1.2]]])
axis = np.linspace(-5, 5, 200)
grid = np.stack(np.meshgrid(axis, axis), axis=-1)
scores = [multivariate_normal(mean, cov).logpdf(grid) for mean, cov in zip(means, covs, strict=True)]
contour = go.Contour(x=axis, y=axis, z=np.argmax(scores, axis=0), showscale=False, ncontours=3)
st.plotly_chart(go.Figure(contour), key="plot")
