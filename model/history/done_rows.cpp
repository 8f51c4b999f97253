#include "model/history/done_rows.h"

#include "model/history/row_digests.h"

#include <future>

namespace rowcall {

DoneRows::DoneRows(History &history, RememberedLoop loop)
    : m_history(history)
    , m_loop(std::move(loop))
{
    history.write([this](StateStore &states) { m_loop.id = states.doneRows().saveLoop(m_loop); });
    for (const UnnotedLoop &ended :
         history.read([this](StateStore &states) { return states.doneRows().unnoted(m_loop); })) {
        const RunRecord run = history.run(ended.runId);
        const TaskRecord &task = *std::ranges::find(run.tasks, ended.taskId, &TaskRecord::id);
        const QList<IterationChange> attempted = history.read([&](StateStore &states) {
            return states.attempts().attemptedAfter(task.output.id, ended.notedPass);
        });
        if (!attempted.isEmpty())
            match(history.inputs(task.output, 0, task.output.count), run.summary.parameters);
        note(run, task, ended.lastPass, attempted);
    }
}

std::vector<const DoneRow *> DoneRows::match(const RowSet &inputs, const NamedValues &parameters)
{
    std::future digesting = std::async(std::launch::async, sortedDigestsOf, inputs, parameters);
    m_rows = m_history.read([this](StateStore &states) { return states.doneRows().rows(m_loop.id); });
    m_inputs = inputs;
    m_parametersDigest = digestOfParameters(parameters);
    m_digests.assign(inputs.rowCount(), {});
    m_matches.assign(inputs.rowCount(), nullptr);
    auto done = m_rows.cbegin();
    for (const auto &[digest, row] : digesting.get()) {
        m_digests[row] = digest;
        while (done != m_rows.cend() && done->digest < digest)
            ++done;
        if (done != m_rows.cend() && done->digest == digest)
            m_matches[row] = &*done;
    }
    return m_matches;
}

std::vector<const DoneRow *> DoneRows::laterThan(qint64 runId) const
{
    QHash<qint64, const DoneRow *> byKey;
    for (const DoneRow &row : m_rows) {
        if (row.runId > runId && row.parametersDigest == m_parametersDigest)
            byKey.insert(row.keyDigest, &row);
    }
    std::vector<const DoneRow *> later(m_inputs.rowCount());
    if (!byKey.isEmpty())
        std::ranges::transform(keyDigestsOf(m_inputs, m_loop.rowKey), later.begin(),
                               [&byKey](qint64 key) { return byKey.value(key); });
    return later;
}

void DoneRows::notePass(const RunRecord &run, const TaskRecord &loop)
{
    const int pass = run.summary.status.attempts;
    QList<IterationChange> attempted;
    if (loop.iterations[State::Unchanged] < loop.output.count)
        attempted = m_history.read(
            [&](StateStore &states) { return states.attempts().attemptedAfter(loop.output.id, pass - 1); });
    note(run, loop, pass, attempted);
}

void DoneRows::note(const RunRecord &run, const TaskRecord &loop, int pass,
                    const QList<IterationChange> &attempted)
{
    std::vector<RowDigest> removed;
    std::vector<DoneRow> saved;
    if (!attempted.isEmpty()) {
        const std::vector<qint64> keys = keyDigestsOf(m_inputs, m_loop.rowKey);
        const qint64 codeId = m_history.attempts({loop.id}).last().codeId;
        std::vector<bool> isCurrent(m_rows.size());
        for (size_t row = 0; row < keys.size(); ++row) {
            if (!m_matches[row])
                continue;
            isCurrent[m_matches[row] - m_rows.data()] = true;
            // The loop has got another key.
            if (m_matches[row]->keyDigest != keys[row])
                saved.emplace_back(*m_matches[row]).keyDigest = keys[row];
        }
        QSet<qint64> attemptedKeys;
        for (const auto &[subject, status] : attempted) {
            const size_t row = subject.iteration - 1;
            // An attempt that has left nothing does not take the place of the last success.
            if (status.standingSteps > 0 || !isRolledBack(status.state))
                attemptedKeys.insert(keys[row]);
            saved.push_back({m_digests[row], keys[row], run.summary.id, codeId, m_parametersDigest});
            if (status.state != State::Success)
                saved.back().unfinished = std::make_shared<DoneRow::Unfinished>(
                    DoneRow::Unfinished{subject, status, loop.stepKeys()});
        }
        for (size_t index = 0; index < m_rows.size(); ++index) {
            if (!isCurrent[index] && m_rows[index].runId <= run.summary.id
                && attemptedKeys.contains(m_rows[index].keyDigest))
                removed.push_back(m_rows[index].digest);
        }
        // SQLite adds rows fastest in their order.
        std::ranges::stable_sort(saved, {}, &DoneRow::digest);
    }
    m_history.write([&](StateStore &states) {
        if (const std::optional<Attempt> success =
                attempted.isEmpty() ? std::nullopt : states.attempts().firstSuccess(loop.output.id)) {
            QStringList shapes;
            for (const Attempt &step :
                 states.attempts().stepsOf({*success}, success->status.step + 1).takeFirst())
                shapes << QString::number(step.output.shape);
            states.doneRows().saveShapes(m_loop.id, shapes);
        }
        states.doneRows().note(m_loop.id, loop.id, pass, removed, saved);
    });
}

void followRenaming(History &history, const RememberedLoop &loop,
                    const std::function<bool(const RememberedLoop &)> &isGone)
{
    QList<RememberedLoop> known = history.read([](StateStore &states) { return states.doneRows().loops(); });
    if (std::ranges::any_of(known, [&loop](const RememberedLoop &other) {
            return other.job == loop.job && other.name == loop.name;
        }))
        return;
    known.removeIf(
        [&](const RememberedLoop &other) { return other.codeId != loop.codeId || !isGone(other); });
    if (known.isEmpty())
        return;
    // Its runs keep the old name, so they are noted under that first.
    const DoneRows noted(history, known.last());
    history.write([&](StateStore &states) { states.doneRows().renameLoop(known.last().id, loop); });
}

void noteEndedLoops(History &history)
{
    for (const RememberedLoop &loop :
         history.read([](StateStore &states) { return states.doneRows().loops(); }))
        const DoneRows noted(history, loop);
}

} // namespace rowcall
