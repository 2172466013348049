"""The app on Streamlit and Starlette."""
