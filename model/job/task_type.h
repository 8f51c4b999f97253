#pragma once

#include "model/data/value.h"

#include <QFlags>
#include <QStringList>

#include <functional>

namespace rowcall {

struct Task;

/// One member of a task's JSON that belongs to its type. Reading, saving, checks, references, renaming and
/// the default form follow from this.
struct TaskSetting
{
    enum Kind {
        Text,
        LongText,
        File,  ///< A path that starts at the workspace.
        Table, ///< A table's name.
        Warehouse,
        Choice,
        Flag,
        TextList,
        Json, ///< Anything else. It needs a form of its own.
    };

    QString field;
    QString label;
    Kind kind = Text;
    QString hint;           ///< What an empty field shows.
    Value fallback;         ///< What holds while the member is missing.
    QString missingMessage; ///< The problem while it is empty; nothing if it may be.
    /// For a Choice: each value with its label.
    QList<std::pair<QString, QString>> choices;

    bool isOneLine() const { return kind == Text || kind == File || kind == Table; }
};

/// What is wrong with one of a task's settings.
struct SettingProblem
{
    QString field;
    QString message;
};

/// A type of task: what it can do, and where a job file keeps its settings.
struct TaskType
{
    enum Capability {
        HasWarehouse = 0x01,
        CanBeStep = 0x02,
        CanBeTried = 0x04,
        GivesRows = 0x08, ///< It can be a loop's lookup.
        Writes = 0x10,    ///< Its attempts may leave something that has to be made exactly once.
        RunsSql = 0x20,   ///< Its code is a SQL script.
        PathIsOptional = 0x40,
    };
    Q_DECLARE_FLAGS(Capabilities, Capability)

    QString field;
    QString label;
    QString newKey; ///< What a new task is called.
    QString icon;
    Capabilities capabilities;

    // A type that runs a file or a job says where that and its parameters are.
    QStringList pathField;
    QString parametersField;
    QString folder; ///< Of its code files.
    QStringList suffixes;

    QList<TaskSetting> settings;
    /// Rules beyond those that follow from `settings`.
    std::function<QList<SettingProblem>(const Task &)> check;
    /// A few words for the canvas, in place of the label and the path.
    std::function<QString(const Task &)> describe;

    bool has(Capability capability) const { return capabilities.testFlag(capability); }
    bool hasPath() const { return !pathField.isEmpty(); }
    bool hasParameters() const { return !parametersField.isEmpty(); }
    bool hasCode() const { return !folder.isEmpty(); }
    bool isKnown() const { return this != &unknown(); }
    /// Null if it has no such setting.
    const TaskSetting *setting(const QString &name) const;
    /// "read_segments" for queries/read_segments.sql. A path outside the type's folder is given whole.
    QString nameOf(const QString &path) const;
    QString pathOf(const QString &name) const { return folder + '/' + name + suffixes.first(); }

    static const TaskType &sql();
    static const TaskType &notebook();
    static const TaskType &forEach();
    static const TaskType &condition();
    static const TaskType &runJob();
    /// Stands for any type that Rowcall cannot run, and only keeps.
    static const TaskType &unknown();
    /// The known ones, in the order of the menus.
    static const QList<const TaskType *> &all();
    static const TaskType &of(const QString &field);
};

} // namespace rowcall

Q_DECLARE_OPERATORS_FOR_FLAGS(rowcall::TaskType::Capabilities)
