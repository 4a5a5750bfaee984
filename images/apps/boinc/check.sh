# Usage: check.sh compute|list
. /usr/local/lib/gpuenv/checking.sh
export BOINC_DIR="$PWD/data"
client='boinc --no_gui_rpc --no_info_fetch --skip_cpu_benchmarks --allow_multiple_clients'
# The client gives GPU tasks only to a device of that type.
if [ "${GPUENV_LEVEL:-}" = cpu ]; then export RUSTICL_DEVICE_TYPE=gpu; fi

# Left to itself the client soon goes online, with no project too.
mkdir data
echo '<cc_config><options><dont_contact_ref_site>1</dont_contact_ref_site></options></cc_config>' >data/cc_config.xml

# This ends it once it has looked for GPUs.
logged $client --show_projects
# Such as "OpenCL: AMD/ATI GPU 0: NAME (driver version …". One that it will not use has a remark before the colon.
device=$(sed -n 's/.*\] OpenCL: .* 0: \(.*\) (driver version .*/\1/p' output | head -n 1)
[ -n "$device" ] && ! grep -q 'No usable GPUs found' output || fail "the client finds no usable GPU"
is_the_device "$device" || fail "the client lists $device, and not $GPUENV_DEVICE"
if [ "$1" = list ]; then pass "the client lists the card as usable; not run"; fi

# A project that exists only in this folder, with one task in hand. The client's network is off, and it asks for no work.
kind=ATI
grep -q 'OpenCL: AMD/ATI GPU 0' output || kind=$device
url=http://check.invalid/
mkdir -p data/projects/check.invalid
cp /usr/local/lib/gpuenv/boinc/count-primes data/projects/check.invalid/
echo "<account><master_url>$url</master_url><authenticator>none</authenticator></account>" >data/account_check.invalid.xml
cat >data/projects/check.invalid/app_info.xml <<END
<app_info>
  <app><name>primes</name></app>
  <file_info><name>count-primes</name><executable/></file_info>
  <app_version>
    <app_name>primes</app_name><version_num>1</version_num><plan_class>opencl</plan_class>
    <avg_ncpus>0.1</avg_ncpus><coproc><type>$kind</type><count>1</count></coproc>
    <file_ref><file_name>count-primes</file_name><main_program/></file_ref>
  </app_version>
</app_info>
END
cat >data/client_state.xml <<END
<client_state>
  <project><master_url>$url</master_url><project_name>check</project_name><dont_request_more_work/></project>
  <workunit>
    <name>primes</name><app_name>primes</app_name><version_num>1</version_num><command_line>$PWD/answer</command_line>
    <rsc_fpops_est>1e9</rsc_fpops_est><rsc_fpops_bound>1e18</rsc_fpops_bound>
    <rsc_memory_bound>1e8</rsc_memory_bound><rsc_disk_bound>1e8</rsc_disk_bound>
  </workunit>
  <result>
    <name>primes_0</name><wu_name>primes</wu_name><state>2</state><report_deadline>$(($(date +%s) + 86400))</report_deadline>
    <platform>x86_64-pc-linux-gnu</platform><version_num>1</version_num><plan_class>opencl</plan_class>
  </result>
  <user_run_request>1</user_run_request>
  <user_gpu_request>1</user_gpu_request>
  <user_network_request>3</user_network_request>
</client_state>
END
logged timeout 240 $client --exit_after_finish --no_priority_change
# The task's own output, which has the emulator's last words if it was stopped.
cat data/slots/*/stderr.txt data/client_state.xml 2>/dev/null | grep -E 'count-primes: |gpuenv-emulator: ' >&2 || true
[ -s answer ] || fail "the client did not get a GPU task done (status $status)"
read -r count device <answer
is_the_device "$device" || fail "the client gave its task $device, and not $GPUENV_DEVICE"
[ "$count" = 1229 ] || fail "the client's GPU task counted $count primes below 10,000, and there are 1,229"
pass "the client lists the device as usable, and a task that it runs there counts the primes below 10,000"
