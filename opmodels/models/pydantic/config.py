"""The settings of a model."""

from typing import Any

ConfigDict: Any = dict

FOLLOWED = (
    "alias_generator allow_inf_nan arbitrary_types_allowed coerce_numbers_to_str extra from_attributes frozen "
    "hide_input_in_errors ignored_types loc_by_alias populate_by_name regex_engine serialize_by_alias str_max_length "
    "str_min_length str_strip_whitespace str_to_lower str_to_upper strict title use_enum_values validate_assignment "
    "validate_by_alias validate_by_name validate_default validate_return"
).split()
# These concern schemas, speed and warnings.
WITHOUT_EFFECT = (
    "cache_strings defer_build field_title_generator json_schema_extra json_schema_mode_override model_title_generator "
    "json_schema_serialization_defaults_required protected_namespaces use_attribute_docstrings"
).split()
FOR_JSON = "json_encoders ser_json_bytes ser_json_inf_nan ser_json_temporal ser_json_timedelta".split()
"""These are unsupported only when JSON is written."""
