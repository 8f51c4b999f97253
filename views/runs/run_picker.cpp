#include "views/runs/run_picker.h"

#include "views/theme/style.h"
#include "views/theme/theme.h"

#include <QListView>
#include <QSortFilterProxyModel>

namespace rowcall {

namespace {

constexpr int widestList = 720;

} // namespace

class RunPicker::OtherRuns final : public QSortFilterProxyModel
{
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

    void hide(qint64 runId)
    {
        if (std::exchange(m_hiddenId, runId) != runId)
            invalidateRowsFilter();
    }

protected:
    bool filterAcceptsRow(int row, const QModelIndex &) const override
    {
        return sourceModel()->index(row, 0).data(RunList::IdRole).toLongLong() != m_hiddenId;
    }

private:
    qint64 m_hiddenId = 0;
};

RunPicker::RunPicker(const QString &name, RunList &runs)
    : m_offered(new OtherRuns(this))
{
    m_offered->setSourceModel(&runs);
    setModel(m_offered);
    setAccessibleName(name);
    setProperty(Style::showsFirstPart, true);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setFixedWidth(108);
    setMaxVisibleItems(16);
    view()->setTextElideMode(Qt::ElideRight);
    static_cast<QListView *>(view())->setUniformItemSizes(true);
    connect(this, &QComboBox::activated, this,
            [this] { emit chosen(currentData(RunList::IdRole).toLongLong()); });
}

void RunPicker::showRun(qint64 runId, qint64 hiddenId)
{
    m_offered->hide(hiddenId);
    if (currentData(RunList::IdRole).toLongLong() != runId)
        setCurrentIndex(findData(runId, RunList::IdRole));
}

QString RunPicker::currentTitle() const
{
    return tr("Run %1").arg(currentData(RunList::IdRole).toLongLong());
}

void RunPicker::showPopup()
{
    int width = 0;
    for (int row = 0; row < std::min(count(), maxVisibleItems()); ++row)
        width = std::max(width, fontMetrics().horizontalAdvance(itemText(row)));
    view()->setMinimumWidth(std::min(width + theme::iconSize + 4 * theme::large, widestList));
    QComboBox::showPopup();
}

} // namespace rowcall
