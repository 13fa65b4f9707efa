"""The OpenAPI document, made from the routes and the types that their views return."""
