#include "model/table/file_list.h"

#include "model/data/error.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace rowcall {

namespace {

bool hasWildcard(const QString &part)
{
    static const QRegularExpression wildcard(R"([*?]|\{.*,.*\})");
    return part.contains(wildcard);
}

/// Unlike in a shell, [ is a plain character: folders have names like "Reports [2027]".
QRegularExpression expressionOfWildcards(const QString &part)
{
    static const QRegularExpression piece(R"(\*+|\?|\{([^{}]*,[^{}]*)\}|[^*?{]+|\{)");
    QString expression;
    for (const QRegularExpressionMatch &match : piece.globalMatch(part)) {
        QStringList choices = match.captured(1).split(',');
        for (QString &choice : choices)
            choice = QRegularExpression::escape(choice.trimmed()).replace("\\*", ".*").replace("\\?", ".");
        expression += match.hasCaptured(1)               ? "(?:" + choices.join('|') + ')'
                      : match.captured().startsWith('*') ? ".*"
                      : match.captured() == "?"          ? "."
                                                         : QRegularExpression::escape(match.captured());
    }
    return QRegularExpression(QRegularExpression::anchoredPattern(expression),
                              QRegularExpression::CaseInsensitiveOption
                                  | QRegularExpression::DotMatchesEverythingOption);
}

class FileFinder
{
public:
    FileFinder(const QString &base, std::stop_token stop)
        : m_base(base)
        , m_stop(std::move(stop))
    {
    }

    /// `folder` is empty, or ends in a slash.
    void search(const QString &folder, const QStringList &parts)
    {
        if (m_stop.stop_requested())
            throw Error(Tr::tr("The search for files was stopped."));
        const QDir directory(m_base.filePath(folder));
        const QString shown = QDir::cleanPath(folder.isEmpty() ? m_base.path() : folder);
        if (!directory.exists())
            throw Error(Tr::tr("The folder %1 does not exist.").arg(shown));
        if (!directory.isReadable())
            throw Error(Tr::tr("The folder %1 cannot be read.").arg(shown));

        // Each folder that is named among alternatives has to exist.
        static const QRegularExpression namedFolders(R"(^([^*?{]*)\{([^*?{}]*,[^*?{}]*)\}([^*?]*)$)");
        if (const auto named = namedFolders.match(parts.first()); named.hasMatch() && parts.size() > 1) {
            for (const QString &choice : named.captured(2).split(',')) {
                const QString name = named.captured(1) + choice.trimmed() + named.captured(3);
                if (hasWildcard(name))
                    search(folder, QStringList{name} + parts.mid(1));
                else
                    search(folder + name + '/', parts.mid(1));
            }
            return;
        }
        const bool isAnyDepth = parts.first() == "**";
        if (isAnyDepth)
            search(folder, parts.size() > 1 ? parts.mid(1) : QStringList{"*"});
        const bool wantsFiles = parts.size() == 1 && !isAnyDepth;
        const QRegularExpression expression = expressionOfWildcards(parts.first());
        for (const QFileInfo &entry : directory.entryInfoList(
                 (wantsFiles ? QDir::Files : QDir::Dirs) | QDir::NoDotAndDotDot, QDir::NoSort)) {
            const QString name = entry.fileName();
            // A link could lead back to a folder above it.
            if (name.startsWith('.') || name.startsWith("~$") || !expression.match(name).hasMatch()
                || (isAnyDepth && entry.isSymLink()))
                continue;
            if (wantsFiles)
                m_found.insert({name, folder + name}, entry);
            else
                search(folder + name + '/', isAnyDepth ? parts : parts.mid(1));
        }
        checkOutputLimits(m_found.size(), 0);
    }

    RowSet rows() const
    {
        RowSet rows(fileListColumns());
        for (const auto &[place, file] : m_found.asKeyValueRange()) {
            rows.append(Values{Value::text(place.second), Value::text(place.first),
                               Value::fromCount(rows.columns()[2].type, file.size()),
                               Value::fromCount(rows.columns()[3].type,
                                                Int128(file.lastModified().toMSecsSinceEpoch()) * 1000)});
        }
        return rows;
    }

private:
    QDir m_base;
    std::stop_token m_stop;
    QMap<std::pair<QString, QString>, QFileInfo> m_found; ///< By name and path.
};

} // namespace

Fields fileListColumns()
{
    return {{"path", Type(Kind::Text)},
            {"name", Type(Kind::Text)},
            {"size", Type(Kind::Integer, 64)},
            {"modified", Type(Kind::TimestampTz)}};
}

RowSet listFiles(const QString &pattern, const QString &base, const std::stop_token &stop)
{
    if (pattern.trimmed().isEmpty())
        throw Error(Tr::tr("The pattern is empty, so it names no folder."));
    QStringList parts = QDir::cleanPath(pattern).split('/');
    if (!QFileInfo(QDir(base).filePath(pattern)).isFile() && std::ranges::none_of(parts, hasWildcard))
        parts << "*";
    QString folder;
    while (parts.size() > 1 && !hasWildcard(parts.first()))
        folder += parts.takeFirst() + '/';
    FileFinder finder(base, stop);
    finder.search(folder == "./" ? QString() : folder, parts);
    return finder.rows();
}

} // namespace rowcall
