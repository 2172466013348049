"""The peer: the usual Streamlit page, with a slider and a 200 x 200 contour of three classes."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from bayes_core import Gaussian, Problem
from bayes_lab.scene.presets import PRESETS

first, *others = PRESETS["three-classes"].problem.classes
moved = Gaussian([st.slider("mean", -4.0, 4.0, -2.0), first.mean[1]], first.cov)
axis = np.linspace(-5, 5, 200)
labels = Problem([moved, *others]).decide(np.stack(np.meshgrid(axis, axis), axis=-1))
st.plotly_chart(go.Figure(go.Contour(x=axis, y=axis, z=labels, showscale=False, ncontours=3)), key="plot")
