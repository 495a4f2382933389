"""Lists the packages. The five top-level folders install inside `isolect`, which setuptools cannot discover itself."""

from setuptools import find_packages, setup

LAYERS = ("schema", "sql", "loaders", "analysis", "reports")
setup(
    packages=[
        *find_packages("src"),
        *(f"isolect.{layer}" for layer in LAYERS),
        *(f"isolect.{layer}.{package}" for layer in LAYERS for package in find_packages(layer)),
    ]
)
