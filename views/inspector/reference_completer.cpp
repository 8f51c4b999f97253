#include "views/inspector/reference_completer.h"

#include "model/job/loop_inputs.h"
#include "model/job/reference_rules.h"
#include "model/job/write_type.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStringListModel>

namespace rowcall {

namespace {

std::optional<UnfinishedReference> referenceAtCursor(const QLineEdit &field)
{
    return unfinishedReferenceAt(field.text(), field.cursorPosition());
}

std::optional<UnfinishedReference> referenceAtCursor(const TextBox &field)
{
    return unfinishedReferenceAt(field.toPlainText(), field.textCursor().position());
}

void replaceInField(QLineEdit &field, int start, int end, const QString &text)
{
    field.setSelection(start, end - start);
    field.insert(text);
}

void replaceInField(TextBox &field, int start, int end, const QString &text)
{
    QTextCursor cursor = field.textCursor();
    cursor.setPosition(start);
    cursor.setPosition(end, QTextCursor::KeepAnchor);
    cursor.insertText(text);
    field.setTextCursor(cursor);
}

/// Backticks do not count, since nobody knows beforehand which names need them.
QStringList referencesHolding(QStringList references, QString typed)
{
    typed.remove('`');
    references.removeIf([&typed](const QString &reference) {
        return !QString(reference).remove('`').contains(typed, Qt::CaseInsensitive);
    });
    return references;
}

template <typename Field, typename Signal>
void offerReferencesIn(Field *field, Signal edited, std::function<QStringList()> references)
{
    auto *offers = new QStringListModel(field);
    auto *completer = new QCompleter(offers, field);
    completer->setWidget(field);

    completer->setMaxVisibleItems(10);
    completer->popup()->setFont(theme::codeFont());

    QObject::connect(field, edited, completer, [=, references = std::move(references)] {
        const std::optional<UnfinishedReference> unfinished = referenceAtCursor(*field);
        if (!unfinished) {
            completer->popup()->hide();
            return;
        }
        offers->setStringList(referencesHolding(references(), unfinished->typed));
        completer->complete(QRect(0, 0, std::max(field->width(), 340), field->height()));
        completer->popup()->setCurrentIndex(completer->completionModel()->index(0, 0));
    });

    // The completer would hand Enter and Tab to the field first, which would commit the unfinished text.
    const auto take = [=](const QString &reference) {
        completer->popup()->hide();
        if (const std::optional<UnfinishedReference> unfinished = referenceAtCursor(*field))
            replaceInField(*field, int(unfinished->start), int(unfinished->end), reference);
    };
    auto *accept = new QAction(completer->popup());
    accept->setShortcuts({Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab});
    completer->popup()->addAction(accept);
    QObject::connect(accept, &QAction::triggered, field,
                     [=] { take(completer->popup()->currentIndex().data().toString()); });
    QObject::connect(completer, qOverload<const QString &>(&QCompleter::activated), field, take);
}

} // namespace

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
        if (offer.path.last() != "first_row")
            continue;
        const Task *source = job.task(offer.task());
        const bool writesFile = source && source->type == &writeType();
        for (const QString &column :
             writesFile ? QStringList{"path"} : context.insight.outputColumns(offer.task()))
            references << Reference{offer.path + QStringList{column}}.spelled();
    }
    references.removeDuplicates();
    return references;
}

void completeReferences(QLineEdit *field, std::function<QStringList()> references)
{
    offerReferencesIn(field, &QLineEdit::textEdited, std::move(references));
}

void completeReferences(TextBox *field, std::function<QStringList()> references)
{
    offerReferencesIn(field, &TextBox::textChanged, std::move(references));
}

} // namespace rowcall
