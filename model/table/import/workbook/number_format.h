#pragma once

#include <QString>

#include <optional>

namespace rowcall {

/// What a cell's number format says about its number.
class NumberFormat
{
public:
    static NumberFormat ofCode(const QString &code);
    /// One that a file may use by its number alone.
    static NumberFormat ofBuiltIn(int id);

    /// A stored number as SheetText spells it. Nothing for a date that does not exist.
    std::optional<QByteArray> spell(double number, bool countsFrom1904) const;
    /// The same for a number that is stored as digits alone, of which a double might lose some.
    std::optional<QByteArray> spellDigits(const QByteArray &digits, bool countsFrom1904) const;

private:
    std::optional<QByteArray> spellMoment(double serial, bool countsFrom1904) const;
    QByteArray masked(const QByteArray &digits) const;

    bool m_hasDate = false;
    bool m_hasTime = false;
    bool m_isElapsed = false; ///< As in [h]:mm, whose hours go past 24.
    QByteArray m_mask;        ///< As in 00000-0000, which is how codes keep their zeros.
    double m_maskLimit = -1;  ///< Numbers above it have the second mask.
    QByteArray m_secondMask;
};

} // namespace rowcall
