#pragma once

#include <QtGlobal>

/// The limits that docs/jobs.md states.
namespace rowcall::limits {

constexpr qint64 iterations = 1'000'000;
constexpr qint64 outputRows = 10'000'000;
constexpr qint64 outputBytes = 1'000'000'000;
constexpr qint64 tasks = 1'000;
constexpr qint64 fileBytes = 100'000'000;
constexpr int concurrency = 100;
constexpr int jsonDepth = 200;

} // namespace rowcall::limits
