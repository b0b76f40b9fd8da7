name: The grader's sandbox
description: Install bubblewrap as docs/homework.md says, and fail if it does not start, since its tests would only skip.

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap fonts-liberation
        echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap
        sudo apparmor_parser -r /etc/apparmor.d/bwrap
        bwrap --unshare-all --ro-bind / / true
