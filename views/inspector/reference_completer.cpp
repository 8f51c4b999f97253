#include "views/inspector/reference_completer.h"

#include "model/job/loop_inputs.h"
#include "model/job/reference_rules.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStringListModel>

namespace rowcall {

QStringList referencesFor(const InspectorContext &context, const QString &taskKey)
{
    const Job &job = context.document.job();
    const Task *task = job.task(taskKey);
    QStringList references;
    for (const QString &column : context.insight.inputColumns(task ? task->parent : QString()))
        references << Reference{{"input", column}}.spelled();
    const Graph graph(job);
    for (const Reference &offer : ReferenceRules(job, graph, task).offers()) {
        references << offer.spelled();
        for (const Task &loop : offer.path.last() == "first_row" ? job.tasks : QList<Task>()) {
            for (const QString &column :
                 context.insight.inputColumns(lookupOf(loop) == offer.task() ? loop.key : QString()))
                references << Reference{offer.path + QStringList{column}}.spelled();
        }
    }
    references.removeDuplicates();
    return references;
}

void completeReferences(QLineEdit *field, std::function<QStringList()> references)
{
    auto *offers = new QStringListModel(field);
    auto *completer = new QCompleter(offers, field);
    completer->setWidget(field);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    completer->setMaxVisibleItems(10);
    completer->popup()->setFont(theme::codeFont());

    // Where the unfinished reference before the cursor starts, or -1.
    const auto openReference = [field] {
        const QString before = field->text().left(field->cursorPosition());
        const qsizetype start = before.lastIndexOf("{{");
        return start < 0 || before.indexOf('}', start) >= 0 ? -1 : int(start);
    };
    QObject::connect(field, &QLineEdit::textEdited, completer, [=, references = std::move(references)] {
        const int start = openReference();
        if (start < 0) {
            completer->popup()->hide();
            return;
        }
        offers->setStringList(references());
        completer->setCompletionPrefix(
            field->text().mid(start + 2, field->cursorPosition() - start - 2).trimmed());
        completer->complete(QRect(0, 0, std::max(field->width(), 340), field->height()));
        completer->popup()->setCurrentIndex(completer->completionModel()->index(0, 0));
    });
    // The completer would hand Enter and Tab to the field first, which would commit the unfinished text.
    const auto take = [=](const QString &reference) {
        const int start = openReference();
        completer->popup()->hide();
        if (start < 0)
            return;
        const bool isClosed = field->text().mid(field->cursorPosition()).startsWith("}}");
        field->setSelection(start, field->cursorPosition() - start + (isClosed ? 2 : 0));
        field->insert(reference);
    };
    auto *accept = new QAction(completer->popup());
    accept->setShortcuts({Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab});
    completer->popup()->addAction(accept);
    QObject::connect(accept, &QAction::triggered, field,
                     [=] { take(completer->popup()->currentIndex().data().toString()); });
    QObject::connect(completer, qOverload<const QString &>(&QCompleter::activated), field, take);
}

} // namespace rowcall
