#include "views/inspector/identity_form.h"

#include "model/job/copy_type.h"
#include "model/job/job_edits.h"
#include "views/support/dialog.h"

namespace rowcall {
namespace {

class IdentityForm final : public Form
{
public:
    explicit IdentityForm(const InspectorContext &context)
        : Form(context)
        , m_name(makeTextField([this](const QString &name) { rename(name.trimmed()); }))
        , m_type(makeChoiceField([this](const QString &type) {
            if (type != task().typeField())
                this->context().document.edit(Tr::tr("Change type"), [&](Job &job) {
                    edits::changeType(job, task().key, TaskType::of(type));
                });
        }))
        , m_warehouse(makeWarehouseField())
        , m_warehouseField(labelled(Tr::tr("Warehouse"), m_warehouse))
    {
        addField(labelled(Tr::tr("Task name"), m_name), Problem::Field::Name, m_name);
        addField(holding(row({labelled(Tr::tr("Type"), m_type), m_warehouseField})),
                 Problem::Field::Warehouse, m_warehouse);
    }

protected:
    bool appliesTo(const Task *task) const override { return task != nullptr; }

    void load() override
    {
        setText(m_name, task().key);
        Choices types;
        for (const TaskType *type : TaskType::all()) {
            if (type->has(TaskType::CanBeStep) || !task().isNested())
                types.append({type->label, type->field});
        }
        setChoices(m_type, types, task().typeField());
        setChoices(m_warehouse, warehouseChoices(), task().warehouse);
        // The form of a copy has the warehouse next to its table.
        m_warehouseField->setVisible(task().type->has(TaskType::HasWarehouse) && task().type != &copyType());
    }

private:
    void rename(const QString &name)
    {
        try {
            context().editor.rename(QString(task().key), name);
        } catch (const Error &error) {
            showRefusal(Problem::Field::Name, error.message());
        }
    }

    QLineEdit *m_name;
    QComboBox *m_type;
    QComboBox *m_warehouse;
    QWidget *m_warehouseField;
};

} // namespace

Form *makeIdentityForm(const InspectorContext &context)
{
    return new IdentityForm(context);
}

} // namespace rowcall
