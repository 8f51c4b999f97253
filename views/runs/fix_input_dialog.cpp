#include "views/runs/fix_input_dialog.h"

#include "model/data/json.h"
#include "model/data/wording.h"
#include "model/table/local_text.h"
#include "model/workspace/fixable_input.h"
#include "views/support/dialog.h"

#include <QCheckBox>
#include <QLineEdit>

namespace rowcall {
namespace {

constexpr qsizetype fieldsWithoutScrolling = 7;

QString editedText(const Value &value, const Type &type)
{
    return value.isNull()               ? QString()
           : type.kind() == Kind::Mixed ? QString::fromUtf8(toJson(value))
                                        : toLocalText(toText(value), type, QLocale());
}

class FixInputDialog final : public Dialog
{
public:
    FixInputDialog(QWidget *parent, Project &project, int number, FixableInput input,
                   std::function<void(const RowSet &)> rerun)
        : Dialog(parent, Tr::tr("Fix the input of iteration %1").arg(grouped(number)))
        , m_project(project)
        , m_input(std::move(input))
        , m_rerun(std::move(rerun))
        , m_writesBack(new QCheckBox)
    {
        QVBoxLayout *fields = column({}, 0, theme::medium);
        for (const Field &field : m_input.row().columns()) {
            const Value value = m_input.row().cell(0, m_fields.size());
            auto *edit = new QLineEdit;
            edit->setMaxLength(std::numeric_limits<int>::max());
            edit->setText(editedText(value, field.type));
            edit->setPlaceholderText(value.isNull() || field.type.kind() != Kind::Text ? "NULL" : "");
            fields->addWidget(labelled(field.name.isEmpty() ? Tr::tr("input") : field.name, edit));
            m_fields << edit;
        }
        addWidget(m_fields.size() > fieldsWithoutScrolling ? scrolling(holding(fields)) : holding(fields), 1);
        addWidget(m_writesBack);
        m_writesBack->setVisible(m_input.controlTable.has_value());
        m_writesBack->setText(Tr::tr("Also write the fix to %1")
                                  .arg(plainMenuText(m_input.controlTable.value_or(TableName()).brief())));
        QPushButton *button = makeButton(Tr::tr("Re-run"), {}, ButtonLook::Primary);
        addButton(button);
        connect(button, &QPushButton::clicked, this, [this] {
            try {
                apply(fixedRow());
            } catch (const Error &error) {
                showError(error.message());
            }
        });
        m_fields.first()->setFocus();
    }

private:
    RowSet fixedRow() const
    {
        Values cells = m_input.row().row(0);
        for (qsizetype i = 0; i < m_fields.size(); ++i) {
            const auto &[name, type] = m_input.row().columns().at(i);
            if (!m_fields[i]->isModified())
                continue;
            try {
                const CellText text = type.kind() == Kind::Mixed
                                          ? m_fields[i]->text()
                                          : fromLocalText(m_fields[i]->text(), type, QLocale());
                cells[i] = !text                        ? Value::null(type)
                           : type.kind() == Kind::Mixed ? parseJson(text->toUtf8())
                                                        : parseValue(*text, type);
            } catch (const Error &error) {
                error.raiseWithin(m_fields[i]->accessibleName());
            }
        }
        RowSet row(m_input.row().columns());
        row.append(cells);
        return row;
    }

    void apply(const RowSet &fixed)
    {
        if (m_writing.isRunning())
            return;
        const auto finish = [this, fixed] {
            m_rerun(fixed);
            accept();
        };
        if (!m_writesBack->isChecked()) {
            finish();
            return;
        }
        m_writing.start([workspace = m_project.sharedWorkspace(), input = m_input,
                         fixed](const std::stop_token &) { writeFixBack(*workspace, input, fixed); },
                        finish,
                        [this](const Error &error) {
                            showError(
                                Tr::tr("Nothing was changed, and nothing ran. %1").arg(error.message()));
                        });
    }

    Project &m_project;
    FixableInput m_input;
    std::function<void(const RowSet &)> m_rerun;
    QList<QLineEdit *> m_fields;
    QCheckBox *m_writesBack;
    Request m_writing;
};

} // namespace

void askToFixInput(QWidget *parent, Project &project, const RunRecord &run, const TaskRecord &loop,
                   int number, const std::function<void(const RepairChoice &)> &rerun)
{
    inBackground(
        parent,
        [workspace = project.sharedWorkspace(), run, loop, number] {
            return readFixableInput(*workspace, run, loop, number);
        },
        [=, &project](const FixableInput &input) {
            (new FixInputDialog(parent, project, number, input, [=](const RowSet &fixed) {
                rerun({loop.key, number, fixed == input.row() ? std::nullopt : std::optional(fixed)});
            }))->open();
        },
        project.reporter());
}

} // namespace rowcall
