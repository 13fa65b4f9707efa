"""The API's description. Each app lists its routes as `ROUTES`, in a module named `schema`."""
