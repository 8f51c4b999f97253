#include "views/canvas/task_editor.h"

#include "model/data/wording.h"
#include "model/job/job_edits.h"
#include "model/job/job_json.h"

#include <QApplication>
#include <QClipboard>
#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr QSizeF usualCard(272, 84);
constexpr qreal stepToTheRight = 112;

QString keyAfter(const QString &path, const TaskType &type)
{
    const QString name = keyFrom(type.hasCode() ? QFileInfo(path).completeBaseName() : path);
    return name.isEmpty() ? type.noun : name;
}

} // namespace

TaskEditor::TaskEditor(Project &project, JobDocument &document, JobScene &scene)
    : m_project(project)
    , m_document(document)
    , m_scene(scene)
{
}

void TaskEditor::arrange(const QString &description, const std::function<void(Job &)> &change)
{
    m_document.edit(description, [&](Job &job) {
        for (Task &task : job.tasks) {
            if (!task.isNested() && !task.position)
                task.position = m_scene.node(task.key)->pos();
        }
        change(job);
    });
}

QPointF TaskEditor::freeSpot(QRectF wanted) const
{
    const auto isCard = [](const QGraphicsItem *item) { return item->type() == NodeItem::Type; };
    while (std::ranges::any_of(m_scene.items(wanted.adjusted(0, -theme::large, 0, theme::large)), isCard))
        wanted.translate(0, theme::large);
    return wanted.topLeft().toPoint();
}

QString TaskEditor::add(Task task, const QString &after)
{
    QString key;
    const auto change = [&](Job &job) {
        key = edits::addTask(job, task);
        if (!after.isEmpty())
            edits::connectTasks(job, after, key);
    };
    // While nobody has arranged the cards, they arrange themselves.
    if (task.position)
        arrange(Tr::tr("Add task"), change);
    else
        m_document.edit(Tr::tr("Add task"), change);
    m_scene.select({key});
    return key;
}

QString TaskEditor::addAfterSelection(const TaskType &type, QPointF fallback)
{
    const QStringList selected = m_scene.selectedKeys();
    const NodeItem *anchor = selected.size() == 1 ? m_scene.node(selected.first()) : nullptr;
    if (anchor && anchor->look().isLoop && !anchor->nested() && type.has(TaskType::CanBeStep))
        return addInto(anchor->key(), type);
    if (anchor && anchor->loop())
        anchor = anchor->loop();

    Task task{.key = type.newKey, .type = &type};
    if (std::ranges::any_of(job().tasks, [](const Task &other) { return other.position.has_value(); })) {
        const QPointF corner =
            anchor ? anchor->sceneCardRect().topRight() + QPointF(stepToTheRight, 0) : fallback;
        task.position = freeSpot({corner, usualCard});
    }
    return add(task, anchor ? anchor->key() : QString());
}

QString TaskEditor::addInto(const QString &loopKey, const TaskType &type)
{
    return add({.key = type.newKey, .type = &type, .parent = loopKey}, {});
}

void TaskEditor::addItem(const Item &item, QPointF position, const QString &loopKey)
{
    const TaskType &type = taskTypeOf(item.kind);
    add({.key = keyAfter(item.id, type),
         .type = &type,
         .parent = loopKey,
         .path = item.id,
         .position = loopKey.isEmpty() ? std::optional<QPointF>(position.toPoint()) : std::nullopt},
        {});
}

void TaskEditor::move(const QHash<QString, QPointF> &positions)
{
    arrange(Tr::tr("Move"), [&](Job &job) {
        for (Task &task : job.tasks) {
            if (positions.contains(task.key))
                task.position = positions[task.key].toPoint();
        }
    });
}

void TaskEditor::tidy()
{
    m_document.edit(Tr::tr("Tidy"), [](Job &job) {
        for (Task &task : job.tasks)
            task.position.reset();
    });
}

void TaskEditor::connect(const QString &from, const QString &to, bool outcome)
{
    m_document.edit(Tr::tr("Connect"), [&](Job &job) { edits::connectTasks(job, from, to, outcome); });
}

void TaskEditor::nest(const QString &key, const QString &loopKey)
{
    m_document.edit(Tr::tr("Put into For each"), [&](Job &job) { edits::nestTask(job, key, loopKey); });
    m_scene.select({key});
}

void TaskEditor::unnest(const QString &key, std::optional<QPointF> position)
{
    const QPointF corner = position ? *position : freeSpot(m_scene.node(key)->sceneCardRect());
    arrange(Tr::tr("Take out of For each"), [&](Job &job) {
        edits::unnestTask(job, key);
        job.task(key)->position = corner.toPoint();
    });
}

void TaskEditor::setTarget(const QString &key, const QString &path)
{
    const TaskType &type = *job().task(key)->type;
    const bool isUnnamed = QRegularExpression('^' + type.noun + R"((_\d+)?$)").match(key).hasMatch();
    const QString newKey =
        isUnnamed && keyAfter(path, type) != key ? uniqueName(keyAfter(path, type), job().taskKeys()) : key;
    if (newKey != key)
        m_scene.selectOnceShown(newKey);
    m_document.edit(Tr::tr("Choose %1").arg(type.noun), [&](Job &job) {
        job.task(key)->path = path;
        edits::renameTask(job, key, newKey);
    });
    m_scene.select({newKey});
}

void TaskEditor::rename(const QString &key, const QString &newKey)
{
    if (!job().task(key) || key == newKey)
        return;
    if (const QString objection = edits::renameObjection(job(), key, newKey); !objection.isEmpty())
        throw Error(objection);
    if (m_scene.selectedKeys() == QStringList{key})
        m_scene.selectOnceShown(newKey);
    m_document.edit(Tr::tr("Rename"), [&](Job &job) { edits::renameTask(job, key, newKey); });
}

void TaskEditor::deleteSelection()
{
    m_document.edit(Tr::tr("Delete"), [this](Job &job) {
        for (const EdgeItem *edge : m_scene.selectedEdges())
            edits::disconnectTasks(job, edge->from(), edge->to());
        edits::removeTasks(job, m_scene.selectedKeys());
    });
}

Job TaskEditor::selectedPart() const
{
    Job part = edits::extractTasks(job(), m_scene.selectedKeys());
    for (Task &task : part.tasks) {
        if (!task.isNested())
            task.position = m_scene.node(task.key)->scenePos();
    }
    return part;
}

void TaskEditor::copySelection() const
{
    if (!m_scene.selectedKeys().isEmpty())
        QApplication::clipboard()->setText(jobToJson(selectedPart()));
}

void TaskEditor::paste()
{
    try {
        insert(Tr::tr("Paste"), jobFromJson(QApplication::clipboard()->text()));
    } catch (const Error &) {
        m_project.notices().fail(Tr::tr("The clipboard holds no tasks."));
    }
}

void TaskEditor::duplicateSelection()
{
    insert(Tr::tr("Duplicate"), selectedPart());
}

void TaskEditor::insert(const QString &description, Job part)
{
    if (part.tasks.isEmpty())
        return;
    QRectF area;
    for (const Task &task : std::as_const(part.tasks)) {
        if (task.position)
            area |= QRectF(*task.position, usualCard + QSizeF(0, task.isLoop() ? usualCard.height() : 0));
    }
    const QPointF shift = freeSpot(area) - area.topLeft();
    for (Task &task : part.tasks) {
        if (task.position)
            *task.position += shift;
    }
    QStringList keys;
    arrange(description, [&](Job &job) { keys = edits::insertTasks(job, part); });
    m_scene.select(keys);
}

} // namespace rowcall
