#include "views/shell/copy_tables_dialog.h"

#include "model/starters/job_from_tables.h"
#include "views/support/dialog.h"
#include "views/support/error_text.h"
#include "views/warehouses/warehouse_list.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>

namespace rowcall {

namespace {

class CopyTablesDialog final : public Dialog
{
public:
    CopyTablesDialog(QWidget *parent, Project &project, TableName place)
        : Dialog(parent, Tr::tr("New job from tables"))
        , m_project(project)
        , m_place(std::move(place))
        , m_warehouse(new QComboBox)
        , m_schema(new QComboBox)
        , m_filter(makeSearchField(Tr::tr("Filter tables")))
        , m_list(new QListWidget)
        , m_status(new Label({}, Tone::Muted))
        , m_create(makeButton(Tr::tr("Create job"), {}, ButtonLook::Primary))
    {
        m_list->setAccessibleName(Tr::tr("Tables"));
        m_list->setUniformItemSizes(true);
        for (const ServerSettings &server : project.catalogs().servers().all())
            m_warehouse->addItem(server.id);
        m_warehouse->setCurrentIndex(m_warehouse->count() == 1 ? 0
                                                               : m_warehouse->findText(m_place.warehouse));
        m_warehouse->setPlaceholderText(Tr::tr("Choose a warehouse"));
        QPushButton *all = makeButton(Tr::tr("Tick all"), {}, ButtonLook::Link);
        QPushButton *none = makeButton(Tr::tr("Tick none"), {}, ButtonLook::Link);
        addWidget(
            holding(row({labelled(Tr::tr("Warehouse"), m_warehouse), labelled(Tr::tr("Schema"), m_schema)})));
        addWidget(holding(row({m_filter, nullptr, all, none})));
        addWidget(m_list, 1);
        addWidget(m_status);
        addText(Tr::tr(
            "A table with a key and a column such as updated_at gets only its new and changed rows after "
            "the first run, and keeps those that the server deletes. Any other is copied whole each "
            "time. You can change that in the job’s control table."));
        addButton(m_create);
        resize(560, 560);

        connect(m_warehouse, &QComboBox::activated, this, [this] { showSchemas(); });
        connect(&project.catalogs(), &Catalogs::changed, this, [this] { showSchemas(); });
        connect(m_schema, &QComboBox::activated, this, [this] { showTables(); });
        connect(m_filter, &QLineEdit::textChanged, this, [this] { applyFilter(); });
        connect(m_list, &QListWidget::itemChanged, this, [this] { showCount(); });
        connect(all, &QPushButton::clicked, this, [this] { tickShown(Qt::Checked); });
        connect(none, &QPushButton::clicked, this, [this] { tickShown(Qt::Unchecked); });
        connect(m_create, &QPushButton::clicked, this, [this] { create(); });
        showSchemas();
    }

private:
    static QStringList schemaOf(const TableName &name) { return {name.catalog, name.schema}; }

    void showSchemas()
    {
        ServerCatalogs &servers = m_project.catalogs().servers();
        const QString id = m_warehouse->currentText();
        if (!id.isEmpty())
            servers.want(id);
        const ServerCatalogs::State &state = servers.stateOf(id);
        showError(state.error);
        if (std::exchange(m_catalog, state.catalog) == state.catalog) {
            showCount();
            return;
        }
        m_schema->clear();
        const QList<CatalogEntry> &entries = m_catalog.entries;
        for (qsizetype i = 0; i < entries.size(); ++i) {
            const TableName &name = entries[i].name;
            if (i > 0 && schemaOf(name) == schemaOf(entries[i - 1].name))
                continue;
            QStringList parts = name.catalog == m_catalog.defaultCatalog && !name.schema.isEmpty()
                                    ? QStringList{name.schema}
                                    : schemaOf(name);
            parts.removeAll(QString());
            m_schema->addItem(parts.join('.'), schemaOf(name));
        }
        const int wanted = m_schema->findData(schemaOf(m_place));
        const int usual = m_schema->findData(QStringList{m_catalog.defaultCatalog, m_catalog.defaultSchema});
        m_schema->setCurrentIndex(wanted >= 0 ? wanted : std::max(usual, 0));
        showTables();
    }

    void showTables()
    {
        m_list->clear();
        m_listed.clear();
        for (const CatalogEntry &entry : std::as_const(m_catalog.entries)) {
            if (entry.name.table.isEmpty() || schemaOf(entry.name) != m_schema->currentData().toStringList())
                continue;
            auto *item = new QListWidgetItem(theme::icon(entry.isView ? "eye" : "table", Tone::Muted),
                                             entry.name.table);
            item->setCheckState(entry.name == m_place ? Qt::Checked : Qt::Unchecked);
            m_listed << entry.name;
            m_list->addItem(item);
        }
        applyFilter();
        showCount();
    }

    void applyFilter()
    {
        for (int row = 0; row < m_list->count(); ++row)
            m_list->setRowHidden(
                row, !m_listed[row].table.contains(m_filter->text().trimmed(), Qt::CaseInsensitive));
    }

    void tickShown(Qt::CheckState state)
    {
        const QSignalBlocker quiet(m_list);
        for (int row = 0; row < m_list->count(); ++row) {
            if (!m_list->isRowHidden(row))
                m_list->item(row)->setCheckState(state);
        }
        showCount();
    }

    QList<TableName> ticked() const
    {
        QList<TableName> tables;
        for (int row = 0; row < m_list->count(); ++row) {
            if (m_list->item(row)->checkState() == Qt::Checked)
                tables << m_listed[row];
        }
        return tables;
    }

    void showCount()
    {
        const qsizetype count = ticked().size();
        const QString id = m_warehouse->currentText();
        const bool isConnecting = !id.isEmpty() && !m_project.catalogs().servers().stateOf(id).isLoaded;
        m_status->setText(m_request.isRunning() ? Tr::tr("Reading the tables’ keys…")
                          : isConnecting        ? Tr::tr("Connecting…")
                                                : Tr::tr("%Ln table(s) ticked", nullptr, count));
        m_create->setEnabled(count > 0 && !m_request.isRunning());
    }

    void create()
    {
        showError({});
        m_request.start(
            [workspace = m_project.sharedWorkspace(), tables = ticked()](const std::stop_token &stop) {
                return createJobFromTables(*workspace, tables, stop);
            },
            [this](const QString &key) {
                accept();
                m_project.files().refresh();
                m_project.navigator().show({Item::Job, key});
            },
            [this](const Error &error) {
                showError(windowText(error));
                showCount();
            });
        showCount();
    }

    Project &m_project;
    TableName m_place;
    QComboBox *m_warehouse;
    QComboBox *m_schema;
    QLineEdit *m_filter;
    QListWidget *m_list;
    Label *m_status;
    QPushButton *m_create;
    Catalog m_catalog;
    QList<TableName> m_listed;
    Request m_request;
};

} // namespace

void askForTablesToCopy(QWidget *parent, Project &project, const TableName &place)
{
    if (!project.catalogs().servers().all().isEmpty()) {
        (new CopyTablesDialog(parent, project, place))->open();
        return;
    }
    auto *dialog = new Dialog(parent, Tr::tr("New job from tables"));
    dialog->addText(
        Tr::tr("This builds a job that copies a server’s tables. The workspace has no server yet."));
    dialog->addButton(Tr::tr("Add a warehouse…"), [parent, &project] { openWarehouseList(parent, project); });
    dialog->open();
}

} // namespace rowcall
