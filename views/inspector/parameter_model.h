#pragma once

#include "model/job/validation.h"
#include "views/grid/grid_model.h"
#include "views/inspector/text_preview.h"

namespace rowcall {

/// The parameters of a task or job, then those that its code asks for and lacks, then a blank row.
class ParameterModel final : public GridModel
{
    Q_OBJECT

public:
    enum Column { KeyColumn, ValueColumn, PreviewColumn };

    /// A job's parameters have defaults and no preview.
    explicit ParameterModel(bool isForJob);

    void setParameters(const Parameters &parameters, const QStringList &missing, const Problems &problems);
    /// By the text of the value.
    void setPreview(const QString &title, const ResolvedTexts &values);
    void removeParameters(const QList<int> &rows);

    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;

signals:
    void edited(const rowcall::Parameters &parameters);

protected:
    int availableRows() const override { return int(m_parameters.size() + m_missing.size()) + 1; }

private:
    QVariant previewData(const Parameter &parameter, int role) const;

    bool m_isForJob;
    Parameters m_parameters;
    QStringList m_missing;
    Problems m_problems;
    QString m_previewTitle;
    ResolvedTexts m_preview;
};

} // namespace rowcall
