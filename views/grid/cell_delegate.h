#pragma once

#include <QLineEdit>
#include <QStyledItemDelegate>

namespace rowcall {

/// Edits a cell as text, which the model then judges. A date also gets a calendar.
class CellDelegate final : public QStyledItemDelegate
{
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &option,
                          const QModelIndex &index) const override;
    void setEditorData(QWidget *editor, const QModelIndex &index) const override;
    void setModelData(QWidget *editor, QAbstractItemModel *model, const QModelIndex &index) const override;
    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &index) const override;

signals:
    void editorCreated(QLineEdit *field, const QModelIndex &index) const;
};

} // namespace rowcall
