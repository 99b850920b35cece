rules:
  unpinned-uses:
    config:
      # GitHub's own actions, and healbot in its examples, go by release tag. Any other action needs a commit hash.
      policies:
        actions/*: ref-pin
        PUT_OWNER_HERE/*: ref-pin
