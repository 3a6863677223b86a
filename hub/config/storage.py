from hub.server.pages import ModuleStorage  # noqa: F401
