from servestatic.storage import CompressedManifestStaticFilesStorage


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the names in `import` statements, so every module can be cached for good."""

    support_js_module_import_aggregation = True
