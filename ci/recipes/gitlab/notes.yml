# Writes the report of gitlab-ci.yml as a note on each open merge request. Run it from a pipeline schedule.
# It needs a token with the api scope and the Reporter role, as the variable BENCHGATE_GITLAB_TOKEN. Mask and protect
# that variable: this job runs only on the default branch, and only reads what a merge request's job measured.
benchmark-notes:
  extends: benchmarks
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache: [] # a merge request's job must not be able to put its own program here
  script:
    - apt-get install -qq jq unzip >/dev/null
    - |
      ask() { curl -fsSL -H "Authorization: Bearer $BENCHGATE_GITLAB_TOKEN" "$CI_API_V4_URL/projects/$CI_PROJECT_ID/$1"; }
      for number in $(ask 'merge_requests?state=opened&order_by=updated_at&per_page=50' | jq '.[].iid'); do
        pipeline=$(ask "merge_requests/$number" | jq .head_pipeline.id)
        job=$(ask "pipelines/$pipeline/jobs?per_page=100" | jq 'map(select(.name == "benchmarks"))[0].id') || continue
        place=$(mktemp -d)
        ask "jobs/$job/artifacts" >"$place/zip" && unzip -q "$place/zip" 'benchgate-results/*' -d "$place" || continue
        CI_MERGE_REQUEST_PROJECT_ID=$CI_PROJECT_ID CI_MERGE_REQUEST_IID=$number \
          .benchgate-program/bin/benchgate compare "$place/benchgate-results" -o gitlab || [ $? = 1 ]
      done
  after_script: []
  artifacts: null
