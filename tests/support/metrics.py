from prometheus_client.parser import text_string_to_metric_families

TOKEN = "a-token-for-prometheus"


def parsed(text):
    """Each sample's value by its name or, if it has labels, by its name and their values."""
    return {
        (sample.name, *sample.labels.values()) if sample.labels else sample.name: sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
