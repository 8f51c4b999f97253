#pragma once

#include "model/data/error.h"

namespace rowcall {

// Each value has a word in error_details.cpp. The history stores the words, so they never change.

/// The kind of a failure, where code has to tell it from others.
enum class ErrorCode : quint8 {
    None,
    /// A write broke a key, a NOT NULL or a CHECK.
    Constraint,
    /// The attempt's last table has the rows that should not exist.
    FailedCheck,
};

/// What the user can set to get past a failure. app/cli/error_text.cpp and views/support/error_text.cpp say
/// how.
enum class Remedy : quint8 {
    None,
    ChooseColumnType,
    ChooseDateOrder,
    ChooseDecimalMark,
    ChooseEncoding,
    ChooseHeaderRow,
    ChooseKey,
    ChoosePython,
    GiveSecret,
    SetUpMail,
};

} // namespace rowcall
