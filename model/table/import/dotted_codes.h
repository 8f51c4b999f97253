#pragma once

#include <QByteArrayView>
#include <QHash>
#include <QString>

#include <bitset>

namespace rowcall {

/// Notices a column whose points part the pieces of a name, although every cell also reads as a number.
class DottedCodes
{
public:
    void see(QByteArrayView text);

    /// Whether all cells are like 192.168.100.200.
    bool areAddresses() const { return m_areAddresses; }
    /// A cell such as 1.10, if the column also has 1.1 or 1.9 and nothing that only a number could be.
    QString likelyVersion() const { return m_areVersions ? m_version : QString(); }

private:
    static constexpr size_t majorVersions = 4096;

    void seeVersion(QByteArrayView text);

    bool m_areAddresses = true;
    bool m_areVersions = true;
    std::bitset<majorVersions> m_haveOneDigit; ///< By the number before the point.
    QHash<size_t, QString> m_withFinalZero;
    QString m_version;
};

} // namespace rowcall
