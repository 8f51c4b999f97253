#include "model/history/state.h"

#include "model/data/error.h"

#include <array>

namespace rowcall {
namespace {

struct StateWords
{
    const char *name;
    const char *label;
};

constexpr std::array<StateWords, stateCount> stateWords{{
    {"queued", QT_TRANSLATE_NOOP("Rowcall", "Queued")},
    {"running", QT_TRANSLATE_NOOP("Rowcall", "Running")},
    {"success", QT_TRANSLATE_NOOP("Rowcall", "Succeeded")},
    {"failed", QT_TRANSLATE_NOOP("Rowcall", "Failed")},
    {"timedout", QT_TRANSLATE_NOOP("Rowcall", "Timed out")},
    {"canceled", QT_TRANSLATE_NOOP("Rowcall", "Canceled")},
    {"interrupted", QT_TRANSLATE_NOOP("Rowcall", "Interrupted")},
    {"skipped", QT_TRANSLATE_NOOP("Rowcall", "Skipped")},
    {"excluded", QT_TRANSLATE_NOOP("Rowcall", "Excluded")},
    {"upstream_failed", QT_TRANSLATE_NOOP("Rowcall", "Upstream failed")},
    {"disabled", QT_TRANSLATE_NOOP("Rowcall", "Disabled")},
    {"success_with_failures", QT_TRANSLATE_NOOP("Rowcall", "Succeeded with failures")},
    {"unconfirmed", QT_TRANSLATE_NOOP("Rowcall", "May have been written")},
    {"undone", QT_TRANSLATE_NOOP("Rowcall", "Undone")},
    {"unchanged", QT_TRANSLATE_NOOP("Rowcall", "Unchanged")},
}};

} // namespace

QString stateName(State state)
{
    return stateWords.at(size_t(state)).name;
}

QString stateLabel(State state)
{
    return Tr::tr(stateWords.at(size_t(state)).label);
}

} // namespace rowcall
