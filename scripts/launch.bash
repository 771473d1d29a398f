# Shared by the scripts that build a program and start it. They set `root` first, and then start it with `$java`.
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "error: $1" >&2
  exit 1
}

sources() {
  find . -name src -prune -exec find {} -type f -path '*/src/main/*' \; \
    -o \( -name target -o -name '.?*' ! -name .mvn \) -prune \
    -o -type f \( -name pom.xml -o -path './.mvn/*' \) -print | LC_ALL=C sort
}

# Takes what the program is called, its module, the file or folder that the build leaves in `target`, and Maven's arguments.
# Prints where that is kept for the present sources.
build_once() {
  local title=$1 module=$2 product=$3 kept
  shift 3
  kept=$root/$module/target/run/$product-$(cd "$root" && sources | tr '\n' '\0' | xargs -0 cksum | cksum | tr ' ' -)
  if [[ ! -e $kept ]]; then build "$@" >&2 </dev/null || exit; fi
  echo "$kept"
}

# Works on a copy of the sources: classes compiled without the linters must not pass for checked ones in a later build.
build() (
  command -v mvn >/dev/null || fail "Maven is needed to build $title (Debian: apt-get install maven)"
  echo "Building $title; this happens again only when the sources change..."
  mkdir -p "${kept%/*}" && copy=$(mktemp -d "${kept%/*}/.building.XXXXXX") || exit
  trap 'rm -rf "$copy"' EXIT
  cd "$root" && sources | tar -cf - -T - | tar -xf - -C "$copy" && cd "$copy" || exit
  # Debian's Maven prints colour resets even in batch mode.
  export MAVEN_OPTS="-Djansi.noreset=true ${MAVEN_OPTS:-}"
  mvn -B -q -Dquick -Dmaven.test.skip "$@" -pl "$module" -am package || fail "the build failed"
  # Another run may have finished the same build meanwhile.
  if [[ ! -e $kept ]]; then mv "$module/target/$product" "$kept" || exit; fi
  find "${kept%/*}" -mindepth 1 -maxdepth 1 -name "$product-*" ! -name "${kept##*/}" -exec rm -rf {} +
)

command -v "$java" >/dev/null || fail "Java 17 or later is needed (Debian: apt-get install default-jdk-headless)"

# Java reads arguments and file names in the locale's character set, and plain ASCII would garble them.
case $(locale charmap 2>/dev/null) in
  ANSI_X3.4-1968 | US-ASCII | '') export LC_ALL=C.UTF-8 ;;
esac
