#pragma once

#include <QtGlobal>

/// The limits that docs/limits.md states.
namespace rowcall::limits {

constexpr qint64 iterations = 1'000'000;
constexpr qint64 outputRows = 10'000'000;
constexpr qint64 outputBytes = 1'000'000'000;
constexpr qint64 tasks = 1'000;
constexpr int steps = 50;
constexpr qint64 fileBytes = 100'000'000;
constexpr qint64 importBytes = 2'000'000'000;
constexpr qint64 editedRows = 1'000'000;
constexpr qint64 gridRows = 50'000'000;
constexpr qint64 serverGridRows = 50'000;
constexpr qint64 attachmentBytes = 50'000'000;
constexpr int concurrency = 100;
constexpr int jobDepth = 10;
constexpr qint64 logBytesAtEachEnd = 5'000'000;
constexpr int jsonDepth = 200;

} // namespace rowcall::limits
