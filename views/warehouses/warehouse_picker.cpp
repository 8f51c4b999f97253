#include "views/warehouses/warehouse_picker.h"

#include "model/job/task_settings.h"

namespace rowcall {

WarehousePicker::WarehousePicker(Project &project, Item file)
    : m_project(project)
    , m_file(std::move(file))
{
    setAccessibleName(Tr::tr("Run on"));
    setToolTip(Tr::tr("Where this editor runs the code. Each task has its own warehouse."));
    setSizeAdjustPolicy(AdjustToContents);
    connect(this, &QComboBox::activated, this, [this] { m_picked = warehouse(); });
    connect(&project.files(), &WorkspaceFiles::changed, this, &WarehousePicker::refresh);
    refresh();
}

const Catalog &WarehousePicker::catalog() const
{
    m_project.catalogs().servers().want(warehouse());
    return m_project.catalogs().catalog(warehouse());
}

void WarehousePicker::showEvent(QShowEvent *)
{
    refresh();
}

QString WarehousePicker::warehouseOfTasks() const
{
    for (const QString &key : m_project.files().jobKeys()) {
        for (const Task &task : m_project.documents().job(key).job().tasks) {
            if (m_project.itemOf(task) == m_file)
                return codeWarehouseOf(task);
        }
    }
    return localWarehouseId;
}

void WarehousePicker::refresh()
{
    const QString wanted = m_picked.isEmpty() ? warehouseOfTasks() : m_picked;
    QStringList ids = m_project.catalogs().warehouseIds() << wanted;
    ids.removeDuplicates();
    clear();
    for (const QString &id : std::as_const(ids)) {
        const ServerKind *kind = m_project.catalogs().servers().kindOf(id);
        addItem(id + " · "
                    + (kind                     ? kind->label
                       : id == localWarehouseId ? "DuckDB"
                                                : Tr::tr("unknown")),
                id);
    }
    setCurrentIndex(findData(wanted));
}

} // namespace rowcall
