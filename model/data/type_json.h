#pragma once

#include "model/data/json_object.h"

namespace rowcall {

/// Names and types in full, as the member "fields" of an object. This form is stored, so it only grows.
JsonObject fieldsToJson(const Fields &fields);
Fields fieldsFromJson(const JsonObject &json);

} // namespace rowcall
