#!/bin/sh
# deb.sh VERSION TREE FOLDER: makes a Debian package in FOLDER from the files installed in TREE.
set -eu
version=$1
tree=$(cd "$2" && pwd)
architecture=$(dpkg --print-architecture)
package=$3/typein_${version}_$architecture.deb

strip "$tree"/usr/bin/*
gzip -9n "$tree"/usr/share/man/man?/*
mv "$tree/usr/share/doc/typein/LICENSE" "$tree/usr/share/doc/typein/copyright"

# dpkg-shlibdeps will only work beside a debian/control.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/debian"
: >"$scratch/debian/control"
libraries=$(cd "$scratch" && dpkg-shlibdeps -O "$tree"/usr/bin/* 2>/dev/null)

mkdir "$tree/DEBIAN"
cat >"$tree/DEBIAN/control" <<END
Package: typein
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The typein authors} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, opense-basic, libsndfile1, libminizip1
Recommends: libsdl2-2.0-0
Section: devel
Priority: optional
Description: from printed listings to Sinclair and Atari media that run
 Tokenizers for ZX80, ZX81, Spectrum and Atari BASIC, an ACTION! compiler, an
 Atari disk tool, and a player for those machines that needs no proprietary ROM.
END
chmod -R go-w,go+rX "$tree"
dpkg-deb --root-owner-group -Zgzip --build "$tree" "$package" >/dev/null
echo "$package"
