#include "views/inspector/copy_form.h"

#include "model/job/copy_type.h"
#include "views/inspector/target_form.h"
#include "views/support/dialog.h"

#include <QComboBox>

namespace rowcall {

CopyForm::CopyForm(const InspectorContext &context)
    : SettingsForm(context, copyType())
    , m_query(makeTargetForm(context, true))
    , m_target(makeWarehouseField())
{
    for (const TaskSetting &setting : copyType().settings) {
        if (setting.field == "table") {
            addWidget(m_query);
            addField(labelled(Tr::tr("To warehouse"), m_target), Problem::Field::Warehouse, m_target);
        }
        addSetting(setting);
    }
}

void CopyForm::load()
{
    SettingsForm::load();
    m_query->showFor(&task());
    setChoices(m_target, warehouseChoices(), task().warehouse);
}

} // namespace rowcall
