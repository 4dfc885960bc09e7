# Sourced by the scripts that need Python tools. They run from the root of the repository.

target_dir=${CARGO_TARGET_DIR:-$PWD/target}

# enter_environment NAME REQUIREMENTS
# Activates a virtual environment under target/, made anew if it does not hold REQUIREMENTS.
enter_environment() {
    mkdir -p "$target_dir"
    local folder programs=bin python=python3
    folder=$(cd "$target_dir" && pwd)/$1
    if [[ $OSTYPE == msys* || $OSTYPE == cygwin* ]]; then
        programs=Scripts python=python
        export PYTHONUTF8=1
    fi
    # An environment holds its own path, so one that was moved or copied is stale too.
    local contents
    contents=$(echo "$folder" && cat "$2")
    if [[ ! -x $folder/$programs/python || $(cat "$folder/contents" 2>/dev/null) != "$contents" ]]; then
        "${PYTHON:-$python}" -m venv --clear "$folder"
        # Compiling every module takes longer than installing it, and few are ever imported.
        "$folder/$programs/python" -m pip install --quiet --disable-pip-version-check --no-compile -r "$2"
        echo "$contents" >"$folder/contents"
    fi
    export VIRTUAL_ENV=$folder PATH=$folder/$programs:$PATH
    unset PYTHONDONTWRITEBYTECODE # Or each of the many processes would compile all that it imports.
    unset CONDA_PREFIX # maturin refuses to choose between two environments.
}
