#include "views/inspector/key_form.h"

#include "views/support/dialog.h"
#include "views/theme/style.h"

#include <QCheckBox>
#include <QMenu>

namespace rowcall {

namespace {

class KeyForm final : public Form
{
public:
    explicit KeyForm(const InspectorContext &context)
        : Form(context)
        , m_key(makeButton(QString()))
        , m_proposal(makeButton(Tr::tr("Use the proposed key"), "key-round", ButtonLook::Link))
        , m_onlyChanged(
              makeSwitch(Tr::tr("Run only new or changed rows"), [this](bool isOn) { setOnlyChanged(isOn); }))
    {
        for (QPushButton *button : {m_key, m_proposal}) {
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            button->setProperty(Style::startsAtLeft, true);
        }
        m_key->setMenu(new QMenu(this));
        m_key->setToolTip(
            Tr::tr("A row keeps its last run and its history while these columns stay the same."));
        m_onlyChanged->setToolTip(Tr::tr("A row that has succeeded with the same values is passed over."));
        connect(m_key->menu(), &QMenu::aboutToShow, this, [this] { fillMenu(*m_key->menu()); });
        connect(m_proposal, &QPushButton::clicked, this, [this] { setKey(proposal()); });
        addWidget(holding(column({labelled(Tr::tr("Identify rows by"), m_key), m_proposal}, 0, theme::tiny)));
        addWidget(m_onlyChanged);
    }

protected:
    bool appliesTo(const Task *task) const override { return task && task->isLoop(); }

    void load() override
    {
        const LoopSettings &loop = task().loop;
        m_key->setText(loop.key.isEmpty() ? Tr::tr("All their values") : plainMenuText(loop.key.join(", ")));
        m_proposal->setText(plainMenuText(Tr::tr("Use %1 as the key").arg(proposal().join(", "))));
        m_proposal->setVisible(loop.key.isEmpty() && !proposal().isEmpty());
        m_onlyChanged->setChecked(loop.onlyChanged);
    }

private:
    QStringList proposal() const { return context().insight.previews().loops.value(task().key).proposedKey; }

    void setKey(const QStringList &key)
    {
        editTask(Tr::tr("Change the key"), [&key](Task &task) { task.loop.key = key; });
    }

    void setOnlyChanged(bool isOn)
    {
        editTask(Tr::tr("Change which rows run"), [isOn, proposed = proposal()](Task &task) {
            task.loop.onlyChanged = isOn;
            if (isOn && task.loop.key.isEmpty())
                task.loop.key = proposed;
        });
    }

    void fillMenu(QMenu &menu)
    {
        menu.clear();
        const QStringList key = task().loop.key;
        const auto add = [&](const QString &text, bool isChecked, const QStringList &newKey) {
            QAction *choice = menu.addAction(plainMenuText(text), this, [this, newKey] { setKey(newKey); });
            choice->setCheckable(true);
            choice->setChecked(isChecked);
        };
        add(Tr::tr("All their values"), key.isEmpty(), {});
        menu.addSeparator();
        QStringList columns = context().insight.inputColumns(task().key) + key;
        columns.removeDuplicates();
        for (const QString &name : std::as_const(columns)) {
            QStringList toggled = key;
            if (!toggled.removeOne(name))
                toggled << name;
            add(name, key.contains(name), toggled);
        }
        if (context().insight.inputColumns(task().key).isEmpty())
            menu.addAction(Tr::tr("Type a column’s name…"), this, [this, key] {
                askForName(this, Tr::tr("Add a column to the key"), Tr::tr("Add"), {},
                           [this, key](const QString &name) { setKey(key + QStringList{name}); });
            });
    }

    QPushButton *m_key;
    QPushButton *m_proposal;
    QCheckBox *m_onlyChanged;
};

} // namespace

Form *makeKeyForm(const InspectorContext &context)
{
    return new KeyForm(context);
}

} // namespace rowcall
