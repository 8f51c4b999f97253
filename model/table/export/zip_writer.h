#pragma once

#include <QByteArrayList>
#include <QString>

#include <memory>
#include <stop_token>

struct zip;

namespace rowcall {

/// Packs a zip archive. Nothing is read or written before close().
class ZipWriter
{
public:
    explicit ZipWriter(const QString &path);

    void add(const QByteArray &name, const QByteArray &content);
    void addFile(const QByteArray &name, const QString &path);
    void close(std::stop_token stop);

private:
    QByteArrayList m_contents;
    std::unique_ptr<zip, void (*)(zip *)> m_zip;
};

} // namespace rowcall
